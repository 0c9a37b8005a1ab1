INSERT OVERWRITE TABLE clean
SELECT id, url, agent FROM logs;
