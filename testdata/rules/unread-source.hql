-- case a path with a variable
source ${dir}/common.hql; -- want info "variable"
-- case a column of that name
SELECT source FROM orders;
