package hadvise.oracle;

import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;

/** Hands over each compiled plan just before Hive runs it. */
public final class PlanTap implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) {
    Watch.current().planned(context.getQueryPlan());
  }
}
