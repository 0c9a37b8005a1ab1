-- case a variable for the statement
${cleanup}; -- want info "--hivevar"
-- case variables inside a statement
SELECT ${columns} FROM ${db}.orders WHERE ${filter};
