-- case separators
SELECT split(s, '|') FROM t; -- want warning "has a special meaning"
SELECT split(s, '.') FROM t; -- want warning "has a special meaning"
SELECT split(s, '#|#'), split(s, '$$') FROM t; -- want warning "'#|#'" -- want warning "'\$\$'"
SELECT str_to_map(s, '|', '=') FROM t; -- want warning "str_to_map takes"
SELECT regexp_replace(s, '.', '') FROM t; -- want warning "regexp_replace takes"
-- fixed
SELECT split(s, '\\|') FROM t;
SELECT split(s, '\\.') FROM t;
SELECT split(s, '#\\|#'), split(s, '\\$\\$') FROM t;
SELECT str_to_map(s, '\\|', '=') FROM t;
SELECT regexp_replace(s, '\\.', '') FROM t;
-- case lost backslashes
SELECT split(s, '\|') FROM t; -- want warning "uses up the backslash"
SELECT regexp_extract(s, '(\d+)\s', 1) FROM t; -- want warning "backslash of .d"
SELECT regexp_replace(s, '\.0$', '') FROM t; -- want warning "backslash of .\."
SELECT 1 FROM t WHERE host RLIKE 'example\.com'; -- want info "backslash"
-- fixed
SELECT split(s, '\\|') FROM t;
SELECT regexp_extract(s, '(\\d+)\\s', 1) FROM t;
SELECT regexp_replace(s, '\\.0$', '') FROM t;
SELECT 1 FROM t WHERE host RLIKE 'example\\.com';
-- case no regular expression at all
SELECT split(s, '*') FROM t; -- want warning "nothing stands before the \*" option "write '..\*'"
SELECT regexp_replace(s, '[', '') FROM t; -- want warning "never closed"
SELECT regexp_replace(s, '{', '') FROM t; -- want warning "no count"
SELECT regexp_replace(s, 'a)', '') FROM t; -- want warning "do not pair up"
SELECT split(s, '\\') FROM t; -- want warning "ends in a backslash"
-- case an empty branch
SELECT 1 FROM t WHERE s RLIKE 'red|green|'; -- want warning "matches at every position"
-- case a group that does not exist
SELECT regexp_extract(s, '[0-9]+') FROM t; -- want warning "group 1, but .* has 0 groups" option "write '\(\[0-9\]\+\)'"
SELECT regexp_extract(s, '(?:a)(b)[(]', 2) FROM t; -- want warning "group 2, but .* has 1 group,"
SELECT regexp_replace(s, '(a)b', '$2') FROM t; -- want warning "group 2"
-- case sound expressions
SELECT split(s, '\\|'), split(s, '[|]'), split(s, ',|;'), split(s, '\t'), split(s, '\001'), split(s, ''), split(s, '${separator}') FROM t;
SELECT regexp_replace(s, '.', '*'), regexp_replace(s, '^', '0'), regexp_replace(s, '\\[|\\]|', ''), regexp_replace(s, '\\\{', ''), regexp_replace(s, '[\.\-]', '') FROM t;
SELECT regexp_extract(s, '[0-9]+', 0), regexp_extract(s, '(?<=a)(?<n>b{2})', 1), regexp_extract(s, '([]a])\\p{L}*?', 1), regexp_replace(s, 'a', '\\$1') FROM t;
