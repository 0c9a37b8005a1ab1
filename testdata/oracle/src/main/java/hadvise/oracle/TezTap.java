package hadvise.oracle;

import java.util.HashMap;
import java.util.Map;
import org.apache.tez.dag.api.records.DAGProtos.VertexPlan;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.HistoryEvent;
import org.apache.tez.dag.history.events.DAGSubmittedEvent;
import org.apache.tez.dag.history.events.VertexFinishedEvent;
import org.apache.tez.dag.history.logging.HistoryLoggingService;

/** Takes task counts from the application master's history, so after any auto-parallelism. */
public class TezTap extends HistoryLoggingService {
  private final Map<String, Integer> slots = new HashMap<>();

  public TezTap() {
    super(TezTap.class.getName());
  }

  @Override
  public synchronized void handle(DAGHistoryEvent wrapped) {
    HistoryEvent event = wrapped.getHistoryEvent();
    if (event instanceof DAGSubmittedEvent) {
      Watch.current().dagSubmitted();
      // Local mode offers the heap as the cluster's memory, which Hive divides by a task's.
      int totalMegabytes = (int) (Runtime.getRuntime().maxMemory() >> 20);
      for (VertexPlan vertex : ((DAGSubmittedEvent) event).getDAGPlan().getVertexList()) {
        slots.put(vertex.getName(), totalMegabytes / vertex.getTaskConfig().getMemoryMb());
      }
    } else if (event instanceof VertexFinishedEvent) {
      VertexFinishedEvent vertex = (VertexFinishedEvent) event;
      Watch.current().vertexFinished(vertex.getVertexName(), vertex.getNumTasks(), slots.get(vertex.getVertexName()));
    }
  }
}
