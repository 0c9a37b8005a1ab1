import java.io.File;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;

/**
 * Runs set and reset commands through Hive's own processors. The arguments are the cases, the
 * output file, then one class path file for each Hive version, named after it.
 *
 * <p>A case is a type, a key and commands. Its outcome adds the version, whether the last command
 * failed, and the key's value as read afterwards.
 */
public class Commands {
  static ClassLoader loader;

  public static void main(String[] args) throws Exception {
    StringBuilder out = new StringBuilder();
    for (String arg : List.of(args).subList(2, args.length)) {
      List<URL> jars = new ArrayList<>();
      for (String jar : Files.readString(Path.of(arg)).trim().split(File.pathSeparator)) {
        jars.add(Path.of(jar).toUri().toURL());
      }
      loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      for (String line : Files.readAllLines(Path.of(args[0]))) {
        String[] cell = line.split("\t");
        out.append(String.join("\t", line, Path.of(arg).getFileName().toString(), run(cell[0], cell[1], cell[2]))).append('\n');
      }
    }
    Files.writeString(Path.of(args[1]), out);
  }

  static String run(String type, String key, String commands) throws Exception {
    Object conf = hive("conf.HiveConf").getConstructor().newInstance();
    startSession(conf);
    boolean failed = false;
    for (String command : commands.split("; ")) {
      String[] words = (command + " ").split(" ", 2);
      Object processor = hive("ql.processors." + (words[0].equals("set") ? "SetProcessor" : "ResetProcessor")).getConstructor().newInstance();
      failed = fails(processor, words[1]);
    }
    return (failed ? "fails" : "ok") + "\t" + read(conf, type, key);
  }

  static void startSession(Object conf) throws Exception {
    Class<?> type = hive("ql.session.SessionState");
    Object session = type.getConstructor(conf.getClass()).newInstance(conf);
    Field err = type.getField("err");
    err.set(session, err.getType().getConstructor(OutputStream.class).newInstance(OutputStream.nullOutputStream()));
    // reset asks who may run it, and the real answerers would start a metastore.
    for (String name : List.of("authenticator", "authorizer")) {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      field.set(session, Proxy.newProxyInstance(loader, new Class<?>[] {field.getType()}, (self, method, arguments) -> null));
    }
    type.getMethod("setCurrentSessionState", type).invoke(null, session);
  }

  /** Hive 4 throws where earlier versions return a code. */
  static boolean fails(Object processor, String arguments) throws Exception {
    try {
      Object response = processor.getClass().getMethod("run", String.class).invoke(processor, arguments);
      return (Integer) response.getClass().getMethod("getResponseCode").invoke(response) != 0;
    } catch (NoSuchMethodException e) {
      return false;
    } catch (InvocationTargetException e) {
      if (e.getCause().getClass().getSimpleName().equals("CommandProcessorException")) return true;
      throw e;
    }
  }

  static String read(Object conf, String type, String key) throws Exception {
    Class<?> c = conf.getClass();
    try {
      return String.valueOf(switch (type) {
        case "boolean" -> c.getMethod("getBoolVar", hive("conf.HiveConf$ConfVars")).invoke(conf, c.getMethod("getConfVars", String.class).invoke(null, key));
        case "long" -> c.getMethod("getLong", String.class, long.class).invoke(conf, key, Long.MIN_VALUE);
        default -> c.getMethod("get", String.class).invoke(conf, key);
      });
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof NumberFormatException) return "unreadable";
      throw e;
    }
  }

  static Class<?> hive(String name) throws Exception {
    return loader.loadClass("org.apache.hadoop.hive." + name);
  }
}
