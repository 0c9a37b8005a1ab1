package hadvise.oracle;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.tez.dag.api.records.DAGProtos.VertexPlan;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.HistoryEvent;
import org.apache.tez.dag.history.events.DAGSubmittedEvent;
import org.apache.tez.dag.history.events.TaskAttemptFinishedEvent;
import org.apache.tez.dag.history.events.VertexFinishedEvent;
import org.apache.tez.dag.history.logging.HistoryLoggingService;

/** Takes task counts from the application master's history, so after any auto-parallelism. */
public class TezTap extends HistoryLoggingService {
  private static final long PAUSE_NANOS = 2_000_000;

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
    } else if (event instanceof TaskAttemptFinishedEvent) {
      awaitLastEvents();
    } else if (event instanceof VertexFinishedEvent) {
      VertexFinishedEvent vertex = (VertexFinishedEvent) event;
      Watch.current().vertexFinished(vertex.getVertexName(), vertex.getNumTasks(), slots.get(vertex.getVertexName()));
    }
  }

  /**
   * Tez 0.9's local mode is about to interrupt the finished task. If that is still handing over its
   * last events, they are lost and the reducers wait for them for ever.
   */
  private static void awaitLastEvents() {
    while (Thread.getAllStackTraces().entrySet().stream()
        .anyMatch(thread -> thread.getKey().getName().startsWith("LocalTaskExecution") && isSending(thread.getValue()))) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static boolean isSending(StackTraceElement[] stack) {
    List<String> methods = Arrays.stream(stack).map(StackTraceElement::getMethodName).collect(Collectors.toList());
    return methods.contains("heartbeat") && !methods.contains("getTaskAttemptTezEvents");
  }
}
