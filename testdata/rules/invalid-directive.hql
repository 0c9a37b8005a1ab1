-- case a mistyped rule
-- hadvise: ignore syntax-eror -- want warning "did you mean .syntax-error."
SELECT 1;
-- case a mistyped word
-- hadvise: ingore syntax-error -- want warning "did you mean .ignore."
SELECT 1;
-- case a bad size
-- hadvise: size orders=large -- want warning "large"
SELECT 1;
-- case nothing to silence
SELECT 1;
-- hadvise: ignore syntax-error -- want warning "no statement follows"
-- case any case and spacing
--HADVISE:SIZE orders=1GiB
/* hadvise: size refunds=2GiB,files=4 */
-- hadvise is our linter
SELECT 1;
