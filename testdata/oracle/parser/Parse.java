import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** Runs Hive's own parser on a file of statements, which have a zero byte between them. */
public final class Parse {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int TIMED_ROUNDS = 3;

  private final Method parse;
  private final Object settings;

  /** Without settings the parsers before Hive 4 refuse most names in backquotes. */
  private Parse() throws Exception {
    Configuration defaults = new Configuration(false);
    // A Context insists on these, though the parser never uses them.
    defaults.set("_hive.hdfs.session.path", "/unused");
    defaults.set("_hive.local.session.path", "/unused");
    parse = Arrays.stream(ParseDriver.class.getMethods())
        .filter(method -> method.getName().equals("parse") && method.getParameterCount() == 2)
        .findFirst().orElseThrow();
    Class<?> type = parse.getParameterTypes()[1];
    settings = type == Configuration.class ? defaults : type.getConstructor(Configuration.class).newInstance(defaults);
  }

  public static void main(String[] args) throws Exception {
    byte[] input = Files.readAllBytes(Path.of(args[1]));
    String[] statements = new String(input, StandardCharsets.UTF_8).split("\0", -1);
    PrintStream out = System.out;
    PrintStream err = System.err;
    // The parser prints a stack trace for each statement that it rejects.
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    System.setOut(nowhere);
    System.setErr(nowhere);
    try {
      Parse hive = new Parse();
      out.println(args[0].equals("time") ? hive.warmSeconds(statements) : hive.verdicts(statements));
    } finally {
      System.setErr(err);
    }
  }

  /** One character for each statement: 1 if Hive accepts it, and 0 if not. */
  private String verdicts(String[] statements) throws Exception {
    StringBuilder verdicts = new StringBuilder();
    for (String statement : statements) {
      verdicts.append(accepts(statement) ? '1' : '0');
    }
    return verdicts.toString();
  }

  private boolean accepts(String statement) throws Exception {
    try {
      parse.invoke(new ParseDriver(), statement, settings);
      return true;
    } catch (InvocationTargetException e) {
      // Some mistakes break the parser's own error reporting with a RuntimeException.
      if (e.getCause() instanceof ParseException || e.getCause() instanceof RuntimeException) {
        return false;
      }
      throw e;
    }
  }

  /** The best time for all the statements, once the JIT has compiled the parser. */
  private double warmSeconds(String[] statements) throws Exception {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < WARM_UP_ROUNDS + TIMED_ROUNDS; round++) {
      long start = System.nanoTime();
      verdicts(statements);
      if (round >= WARM_UP_ROUNDS) {
        best = Math.min(best, System.nanoTime() - start);
      }
    }
    return best / 1e9;
  }
}
