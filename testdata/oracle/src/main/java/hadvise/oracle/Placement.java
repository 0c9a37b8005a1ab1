package hadvise.oracle;

import java.util.Arrays;

/** Deals out nodes to blocks in turn: "1+5,3+1" puts a block on nodes 1 and 5, the next on 3 and 1. */
final class Placement {
  private final String[] turns;
  private int next;

  Placement(String hosts) {
    turns = hosts.split(",");
  }

  int[] nextBlock() {
    return Arrays.stream(turns[next++ % turns.length].split("\\+")).mapToInt(Integer::parseInt).toArray();
  }
}
