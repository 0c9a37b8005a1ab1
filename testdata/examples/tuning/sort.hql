SELECT id, url FROM logs ORDER BY id;
