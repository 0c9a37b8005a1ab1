-- case the rule does not fire
-- hadvise: ignore syntax-error -- want warning "syntax-error does not fire"
SELECT 1;
SELEC 2;
-- case one of two is used
-- hadvise: ignore syntax-error, unread-source old -- want warning "unread-source"
SELEC 1;
-- case before, after and for the file
-- hadvise: ignore syntax-error
SELEC 1;
SELEC 2; -- hadvise: ignore syntax-error
${rest};
-- hadvise: ignore-file unparsed-statement
