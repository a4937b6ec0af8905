-- Fills a package index, and joins, groups, sorts and changes it.
CREATE TABLE package (id INTEGER PRIMARY KEY, name TEXT UNIQUE, section TEXT, size INTEGER);
CREATE TABLE depends (user INTEGER, needed INTEGER, PRIMARY KEY (user, needed)) WITHOUT ROWID;
CREATE INDEX by_section ON package (section, size);

BEGIN;
WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 100)
INSERT INTO package
  SELECT n, printf('lib%s%d', substr('registerallocator', n % 11 + 1, 3 + n % 4), n * 37 % 101),
         CASE n % 4 WHEN 0 THEN 'devel' WHEN 1 THEN 'libs' WHEN 2 THEN 'net' ELSE 'text' END,
         n * 7919 % 4001
  FROM counter;
INSERT OR IGNORE INTO depends
  SELECT id, id / 2 + 1 FROM package UNION ALL SELECT id, size % id + 1 FROM package;
COMMIT;

SELECT section, count(*), sum(size), max(name) FROM package GROUP BY section ORDER BY 3 DESC;
SELECT a.name, count(*) AS users FROM package a JOIN depends d ON d.needed = a.id
  JOIN package b ON b.id = d.user WHERE b.section <> a.section
  GROUP BY a.id HAVING users > 1 ORDER BY users DESC, a.name LIMIT 10;
SELECT upper(name) FROM package p WHERE name LIKE '%al%'
  AND size > (SELECT avg(size) FROM package WHERE section = p.section) ORDER BY name;
WITH RECURSIVE closure (id) AS (SELECT 97 UNION SELECT needed FROM depends JOIN closure ON user = id)
SELECT group_concat(name) FROM package WHERE id IN closure;

UPDATE package SET size = size * 2 + length(name) WHERE section IN ('net', 'text') AND size < 2000;
DELETE FROM depends WHERE needed IN (SELECT id FROM package WHERE size BETWEEN 1000 AND 2000);
SELECT count(*), total(size) FROM package LEFT JOIN depends ON user = id WHERE needed IS NULL;
