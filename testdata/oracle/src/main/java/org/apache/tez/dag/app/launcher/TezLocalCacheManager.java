package org.apache.tez.dag.app.launcher;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.LocalResource;

/** Stands in for the class that copies Hive's jar for every local task, which has it on its class path. */
public final class TezLocalCacheManager {
  public TezLocalCacheManager(Map<String, LocalResource> resources, Configuration conf) {}

  public void localize() {}

  public void cleanup() {}
}
