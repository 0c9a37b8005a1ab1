INSERT OVERWRITE TABLE top_pages
SELECT p.title, count(*) AS views
FROM logs l JOIN pages p ON l.page_id = p.id
GROUP BY p.title
ORDER BY views DESC LIMIT 100;
