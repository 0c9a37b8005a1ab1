-- case not NULL or not empty
SELECT id FROM t WHERE seat IS NOT NULL OR seat <> ''; -- want warning "every seat that is not NULL passes" option "^unsafe: write AND"
SELECT if(trim(seat) != '' or seat IS NOT NULL, 1, 0) FROM t; -- want warning "that is not NULL passes"
SELECT id FROM t WHERE dt = '1' AND seat IS NULL AND seat = ''; -- want warning "never holds"
-- fixed
SELECT id FROM t WHERE seat IS NOT NULL AND seat <> '';
SELECT if(trim(seat) != '' AND seat IS NOT NULL, 1, 0) FROM t;
SELECT id FROM t WHERE dt = '1' AND (seat IS NULL OR seat = '');
-- case two exclusions
SELECT CASE WHEN a <> 1 OR a <> 2 THEN 1 END FROM t; -- want warning "No value fails both"
SELECT id FROM t WHERE substr(a, 1, 2) <> 'ab' OR substr(a, 1, 2) <> 'cd'; -- want warning "No value fails both"
SELECT id FROM t WHERE a NOT IN (1, 2) OR a NOT IN (3); -- want warning "No value fails both"
SELECT id FROM t WHERE a NOT LIKE '%test%' OR a NOT LIKE '%demo%'; -- want warning "both patterns"
SELECT sum(if(a = 'x' AND a = 'y', 1, 0)) FROM t; -- want warning "never holds"
-- case what suspect-predicate reports
SELECT id FROM t WHERE a <> 1 OR a <> 2 OR a <> 3;
SELECT id FROM t WHERE b = 1 AND a = 1 AND a = 2;
-- case sound conditions
SELECT id FROM t WHERE (a IS NULL OR a <> '') AND (a IS NOT NULL OR b <> '') AND a NOT IN (1, 2) AND a LIKE '%x%' AND a LIKE '%y%';
SELECT id FROM t WHERE kind = 1 AND a <> 'x' OR a <> 'y' AND kind = 2;
SELECT id FROM t WHERE a NOT IN (1, 2) OR a NOT IN (2, 3) OR a <> '${b}';
SELECT id FROM t WHERE a = 1 AND b IS NULL OR b = 2;
