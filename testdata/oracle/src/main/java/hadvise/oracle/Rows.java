package hadvise.oracle;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/**
 * Makes repeatable rows in Hive's default text layout. A column named id counts from 0, and one
 * whose name ends in a number, as k100 does, has that many distinct values.
 */
final class Rows {
  private static final Pattern CARDINALITY = Pattern.compile("\\D+(\\d+)");
  private static final int DEFAULT_CARDINALITY = 1_000_000;

  private final List<FieldSchema> columns;
  private final int[] cardinalities;
  private final SplittableRandom random = new SplittableRandom(1);
  private long id;

  Rows(List<FieldSchema> columns) {
    this.columns = columns;
    cardinalities = columns.stream().map(column -> CARDINALITY.matcher(column.getName()))
        .mapToInt(Rows::cardinality).toArray();
  }

  private static int cardinality(Matcher name) {
    return name.matches() ? Integer.parseInt(name.group(1)) : DEFAULT_CARDINALITY;
  }

  /** Exactly this many bytes: the last row's last column is padded to fit. */
  byte[] next(int size) {
    StringBuilder text = new StringBuilder(size);
    for (String row = row(); text.length() + row.length() < size; row = row()) {
      text.append(row).append('\n');
      id++;
    }
    if (size > 0) {
      text.setLength(Math.max(0, text.length() - 1));
      while (text.length() < size - 1) {
        text.append('x');
      }
      text.append('\n');
    }
    return text.toString().getBytes(StandardCharsets.US_ASCII);
  }

  private String row() {
    String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      long value = columns.get(i).getName().equals("id") ? id : random.nextInt(cardinalities[i]);
      cells[i] = (columns.get(i).getType().equals("string") ? "v" : "") + value;
    }
    return String.join("\u0001", cells);
  }
}
