SELECT url, count(*) FROM logs GROUP BY url;
