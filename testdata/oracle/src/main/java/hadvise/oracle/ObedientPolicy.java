package hadvise.oracle;

import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockPlacementPolicyDefault;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockPlacementStatus;

/** Lets all of a block's replicas share a rack, so that they go to the favoured nodes and stay there. */
public final class ObedientPolicy extends BlockPlacementPolicyDefault {
  @Override
  protected int[] getMaxNodesPerRack(int chosen, int replicas) {
    return new int[] {replicas, Integer.MAX_VALUE};
  }

  @Override
  public BlockPlacementStatus verifyBlockPlacement(DatanodeInfo[] locations, int replicas) {
    return super.verifyBlockPlacement(locations, 1);
  }
}
