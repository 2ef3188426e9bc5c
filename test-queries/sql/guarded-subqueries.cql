-- A guard protects what a subquery takes from the row.

CREATE TABLE fields (kind VARCHAR, text VARCHAR);
CREATE TABLE known (n INT);
INSERT INTO fields VALUES ('number', '12'), ('number', '13'), ('word', 'x');
INSERT INTO known VALUES (12);

SELECT text,
  CASE WHEN kind = 'number' THEN CAST(text AS INT) IN (SELECT n FROM known) END AS a,
  CASE WHEN kind = 'word' THEN 0 ELSE (SELECT MAX(n) FROM known WHERE n = CAST(text AS INT)) END AS b,
  COALESCE(NULLIF(kind, 'number'), (SELECT 'known' FROM known WHERE n = CAST(text AS INT))) AS c,
  CAST(text AS INT) NOT IN (SELECT n FROM known) AND kind = 'number' AS d,
  CASE WHEN kind = 'number' THEN CASE WHEN CAST(text AS INT) > 12 THEN CAST(text AS INT) - 1 IN (SELECT n FROM known) END END AS e
FROM fields;
--> text,a,b,c,d,e
--> "12",true,12,known,false,
--> "13",false,,,true,true
--> x,,0,word,false,

SELECT text FROM fields WHERE CAST(text AS INT) IN (SELECT n FROM known) OR kind = 'word';
--> text
--> "12"
--> x

-- The rows that a guard holds back bring in no value of their own.
SELECT text, CASE WHEN text = '12' THEN (SELECT MAX(n) FROM known WHERE n = CAST(COALESCE(text, 'none') AS INT)) END AS n
FROM fields WHERE kind = 'number';
--> text,n
--> "12",12
--> "13",

CREATE STREAM s (t BIGINT, kind VARCHAR, text VARCHAR) TIMESTAMP BY t;
CREATE QUERY q AS SELECT text FROM s WHERE kind = 'word' OR EXISTS (SELECT 1 FROM known WHERE n = CAST(text AS INT));
--> _time,text
--> 1,x
--> 3,"12"

INSERT INTO s VALUES (1, 'word', 'x'), (2, 'number', '13'), (3, 'number', '12');
