set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
INSERT OVERWRITE TABLE clean SELECT * FROM logs;
