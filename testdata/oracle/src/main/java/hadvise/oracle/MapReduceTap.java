package hadvise.oracle;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.apache.hadoop.security.Credentials;

/**
 * A MapReduce framework that notes each submitted job and runs it in this process.
 *
 * <p>Hadoop's own "local" framework would distort the counts: it sets mapreduce.job.maps to 1, and
 * makes Hive keep intermediate results off HDFS. Under another name, the client does all that it
 * would do for a cluster, and only the tasks are told that they are local.
 */
public final class MapReduceTap extends ClientProtocolProvider {
  static final String FRAMEWORK = "recorded";
  private static final long POLL_NANOS = 20_000_000;

  @Override
  public ClientProtocol create(Configuration conf) throws IOException {
    return FRAMEWORK.equals(conf.get(MRConfig.FRAMEWORK_NAME)) ? new Runner(conf) : null;
  }

  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) throws IOException {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol protocol) {}

  private static final class Runner extends LocalJobRunner {
    private final Configuration conf;

    Runner(Configuration conf) throws IOException {
      super(conf);
      this.conf = conf;
      // The tasks have Hive on their class path, and need no copy of its jar.
      conf.unset("mapreduce.job.jar");
    }

    @Override
    public JobStatus submitJob(JobID id, String submitDir, Credentials credentials) throws IOException {
      Path jobFile = new Path(submitDir, "job.xml");
      FileSystem fs = jobFile.getFileSystem(conf);
      JobConf job = new JobConf(jobFile);
      int splits = SplitMetaInfoReader.readSplitMetaInfo(id, fs, job, new Path(submitDir)).length;
      Watch.current().jobSubmitted(job.get("mapreduce.workflow.node.name"), splits, job.getNumReduceTasks());

      job.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
      try (OutputStream out = fs.create(jobFile, true)) {
        job.writeXml(out);
      }
      JobStatus status = super.submitJob(id, submitDir, credentials);
      // Waiting here spares Hive's own polls, each of which parses job.xml again.
      while (!getJobStatus(id).isJobComplete()) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      return status;
    }
  }
}
