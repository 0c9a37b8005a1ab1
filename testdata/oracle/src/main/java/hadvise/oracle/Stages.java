package hadvise.oracle;

import hadvise.oracle.Outcome.Edge;
import hadvise.oracle.Outcome.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.io.merge.MergeFileWork;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;

/** Describes Hive's tasks as stages, without the counts that only a run gives. */
final class Stages {
  static List<Stage> of(Task<?> task, boolean merge) {
    if (Tasks.isDag(task)) {
      return ofDag(task, merge);
    }
    return Tasks.isJob(task) ? Collections.singletonList(ofJob(task, merge)) : Collections.emptyList();
  }

  private static Stage ofJob(Task<?> task, boolean merge) {
    Stage stage = new Stage();
    stage.name = task.getId();
    if (merge || task.getWork() instanceof MergeFileWork) {
      stage.role = "merge";
      return stage;
    }
    MapredWork work = (MapredWork) task.getWork();
    addTables(stage.tables, work.getMapWork());
    stage.sideTables = sideTables(task, work.getMapWork());
    if (work.getReduceWork() != null) {
      describeReduce(stage, work.getReduceWork());
      // Gathering statistics takes either the idle reduce phase of a writing job, or a job of its own.
      if (stage.reducesOnlyStats && writesFiles(work.getMapWork())) {
        stage.role = null;
        stage.reduce = false;
        stage.plannedReducers = null;
      }
    }
    return stage;
  }

  private static List<Stage> ofDag(Task<?> task, boolean merge) {
    TezWork dag = (TezWork) task.getWork();
    Map<String, Stage> stages = new LinkedHashMap<>();
    for (BaseWork work : dag.getAllWork()) {
      if (!(work instanceof UnionWork)) {
        Stage stage = ofVertex(work);
        stage.dag = task.getId();
        stage.inputs = edgesInto(dag, work);
        if (merge) {
          stage.role = "merge";
          stage.tables.clear();
        }
        stages.put(stage.name, stage);
      }
    }
    Set<Stage> ordered = new LinkedHashSet<>();
    stages.values().forEach(stage -> addAfterInputs(ordered, stage, stages));
    return new ArrayList<>(ordered);
  }

  /** Hive's own order may put a union's reader before a member of the union. */
  private static void addAfterInputs(Set<Stage> ordered, Stage stage, Map<String, Stage> byName) {
    if (!ordered.contains(stage)) {
      stage.inputs.forEach(edge -> addAfterInputs(ordered, byName.get(edge.from), byName));
      ordered.add(stage);
    }
  }

  private static Stage ofVertex(BaseWork work) {
    if (work instanceof MergeJoinWork) {
      Stage stage = ofVertex(((MergeJoinWork) work).getMainWork());
      SortedSet<String> side = new TreeSet<>();
      ((MergeJoinWork) work).getBaseWorkList().forEach(other -> side.addAll(ofVertex(other).tables));
      stage.sideTables = side.isEmpty() ? null : side;
      return stage;
    }
    Stage stage = new Stage();
    stage.name = work.getName();
    if (work instanceof MapWork) {
      addTables(stage.tables, (MapWork) work);
    } else {
      describeReduce(stage, (ReduceWork) work);
    }
    return stage;
  }

  /** A union is no vertex: its edges come from each of its members. */
  private static List<Edge> edgesInto(TezWork dag, BaseWork work) {
    List<Edge> edges = new ArrayList<>();
    for (BaseWork parent : dag.getParents(work)) {
      EdgeType type = dag.getEdgeType(parent, work);
      if (type != EdgeType.CONTAINS) {
        members(dag, parent).forEach(member -> edges.add(new Edge(member.getName(), type.name())));
      }
    }
    edges.sort(Comparator.comparing(edge -> edge.from));
    return edges;
  }

  private static List<BaseWork> members(TezWork dag, BaseWork work) {
    List<BaseWork> members = new ArrayList<>();
    if (!(work instanceof UnionWork)) {
      members.add(work);
    }
    for (BaseWork child : dag.getChildren(work)) {
      if (dag.getEdgeType(work, child) == EdgeType.CONTAINS) {
        members.addAll(members(dag, child));
      }
    }
    return members;
  }

  private static void describeReduce(Stage stage, ReduceWork work) {
    stage.reduce = true;
    if (work.getNumReduceTasks() != null && work.getNumReduceTasks() > 0) {
      stage.plannedReducers = work.getNumReduceTasks();
    }
    if (work.isAutoReduceParallelism()) {
      stage.autoReducers = new int[] {work.getMinReduceTasks(), work.getMaxReduceTasks()};
    }
    stage.reducesOnlyStats = computesStats(work.getReducer());
    if (stage.reducesOnlyStats) {
      stage.role = "stats";
    }
  }

  private static boolean computesStats(Operator<?> operator) {
    return operator.getConf() instanceof GroupByDesc && ((GroupByDesc) operator.getConf()).getAggregators().stream()
        .anyMatch(call -> call.getGenericUDAFName().matches("compute_stats|compute_bit_vector.*"));
  }

  private static boolean writesFiles(MapWork work) {
    return work.getAllOperators().stream().anyMatch(operator -> operator instanceof FileSinkOperator);
  }

  private static void addTables(SortedSet<String> tables, MapWork work) {
    for (String alias : work.getAliasToWork().keySet()) {
      PartitionDesc input = work.getAliasToPartnInfo().get(alias);
      if (input != null) {
        addTable(tables, input.getTableDesc());
      }
    }
    work.getPathToAliases().keySet().stream().map(work.getPathToPartitionInfo()::get)
        .filter(input -> input != null).forEach(input -> addTable(tables, input.getTableDesc()));
  }

  /** Hive moves a map join's small tables into a local task ahead of the job. */
  private static SortedSet<String> sideTables(Task<?> task, MapWork map) {
    List<Object> works = new ArrayList<>();
    works.add(map.getMapRedLocalWork());
    if (task.getParentTasks() != null) {
      task.getParentTasks().forEach(parent -> works.add(parent.getWork()));
    }
    SortedSet<String> tables = new TreeSet<>();
    for (Object work : works) {
      if (work instanceof MapredLocalWork && ((MapredLocalWork) work).getAliasToFetchWork() != null) {
        for (FetchWork fetch : ((MapredLocalWork) work).getAliasToFetchWork().values()) {
          addTable(tables, fetch.getTblDesc());
        }
      }
    }
    return tables.isEmpty() ? null : tables;
  }

  private static void addTable(SortedSet<String> tables, TableDesc table) {
    String name = table == null ? null : table.getTableName();
    if (name != null && name.matches("\\w+\\.\\w+") && !name.matches("_dummy_.*|.*values__tmp__.*")) {
      tables.add(shortName(name));
    }
  }

  static String shortName(String table) {
    return table.replaceFirst("^default\\.", "");
  }

  private Stages() {}
}
