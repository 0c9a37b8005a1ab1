package hadvise.oracle;

import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code record [SUITE|SUITE/CASE...]} runs the suites in cases/ on both engines, and writes recordings/VERSION/. */
final class RecordCommand {
  static final class Recording {
    @SerializedName("case")
    String name;
    String hive = Warehouse.version();
    String engine;
    String script;
    SortedSet<String> tables;
    List<Outcome> statements = new ArrayList<>();
  }

  static void run(List<String> args) throws Exception {
    Warehouse warehouse = new Warehouse();
    List<String> failed = new ArrayList<>();
    for (String suite : args.isEmpty() ? allSuites() : args) {
      try {
        record(warehouse, suite);
      } catch (Exception e) {
        e.printStackTrace(Main.OUT);
        failed.add(suite);
      }
    }
    if (!failed.isEmpty()) {
      throw new IllegalStateException("not recorded: " + failed);
    }
  }

  private static List<String> allSuites() throws IOException {
    try (Stream<Path> files = Files.list(Main.homePath("cases"))) {
      return files.map(file -> file.getFileName().toString().replace(".hql", "")).sorted().collect(Collectors.toList());
    }
  }

  /** When only one case is wanted, the suite's other cases keep the recordings that they have. */
  private static void record(Warehouse warehouse, String wanted) throws Exception {
    String suite = wanted.split("/")[0];
    Path file = Main.homePath("recordings", Warehouse.version(), suite + ".jsonl");
    List<Recording> earlier = Json.readLines(file, Recording.class);
    List<Recording> recordings = new ArrayList<>();
    for (Script script : Script.read(Main.homePath("cases", suite + ".hql"))) {
      String name = suite + "/" + script.name;
      boolean runnable = Metastore.hasTransactions() || !script.text().contains("DbTxnManager");
      if (!runnable) {
        Main.OUT.println("skipped, as HIVE4_SCHEMA is not set: " + name);
      }
      if (runnable && (wanted.equals(suite) || wanted.equals(name))) {
        for (String engine : Arrays.asList("mr", "tez")) {
          if (script.suits(Warehouse.version(), engine)) {
            recordings.add(record(warehouse, suite, script, engine));
          }
        }
      } else {
        earlier.stream().filter(recording -> recording.name.equals(name)).forEach(recordings::add);
      }
    }
    saveTables(warehouse);
    Json.writeLines(file, recordings);
  }

  private static Recording record(Warehouse warehouse, String suite, Script script, String engine) throws Exception {
    long start = System.currentTimeMillis();
    Recording recording = new Recording();
    recording.name = suite + "/" + script.name;
    recording.engine = engine;
    recording.script = script.text();
    recording.tables = warehouse.tablesOf(script);
    warehouse.run(script, engine, (step, outcome) -> {
      if (worthKeeping(outcome)) {
        recording.statements.add(outcome);
      }
    });
    Main.OUT.printf("%s on %s: %d ms%n", recording.name, engine, System.currentTimeMillis() - start);
    return recording;
  }

  /** Settings and DDL that succeed have nothing to compare. */
  private static boolean worthKeeping(Outcome outcome) {
    return outcome.error != null || "QUERY".equals(outcome.operation)
        || outcome.stages != null && !outcome.stages.isEmpty();
  }

  /** Keeps the tables that only other suites use. A table comes out the same each time that it is built. */
  private static void saveTables(Warehouse warehouse) throws IOException {
    Path file = Main.homePath("recordings", Warehouse.version() + ".tables.jsonl");
    Map<String, TableFacts> tables = new TreeMap<>();
    Json.readLines(file, TableFacts.class).forEach(table -> tables.put(table.name, table));
    tables.putAll(warehouse.built);
    Json.writeLines(file, tables.values());
  }

  private RecordCommand() {}
}
