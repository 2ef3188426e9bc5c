-- Where two types meet, neither value loses a part.

SELECT
  '2024-03-01 10:00:00' + INTERVAL '1' MONTH AS a,
  TIMESTAMPADD(MONTH, 1, '2024-03-01 10:00:00') AS b,
  DATE '2024-03-02' - '2024-03-01 11:00' = INTERVAL '13' HOUR AS c,
  GREATEST(DATE '2024-03-01', '2024-03-01 10:00') AS d,
  NULLIF(DATE '2024-03-01', '2024-03-01 10:00') AS e,
  YEAR('2024-03-01 10:00') AS f;
--> a,b,c,d,e,f
--> 2024-04-01 10:00:00,2024-04-01 10:00:00,true,2024-03-01 10:00:00,2024-03-01,2024

CREATE TABLE days (d DATE, s VARCHAR);
INSERT INTO days VALUES ('2024-03-01', '2024-03-01 10:00'), ('2024-03-02', '2024-03-02');
SELECT d, d = s AS same, d < s AS earlier FROM days;
--> d,same,earlier
--> 2024-03-01,false,true
--> 2024-03-02,true,false

SELECT (110.0 / 100) * (110.0 / 100) * (110.0 / 100) = 1.331 AS a, ROUND(1000.0 / 3 * (10000.0 / 3), 2) AS b;
--> a,b
--> true,1111111.11

CREATE TABLE whole (w DECIMAL(38, 0));
CREATE TABLE fine (f DECIMAL(38, 32), n INT);
INSERT INTO whole VALUES (2), (99999999999999999999999999999999999999), (NULL);
INSERT INTO fine VALUES (2, 2000000), (NULL, NULL);

SELECT w = f AS a, w <> f AS b, w IS NOT DISTINCT FROM f AS c, f < n AS d, w IN (2.0, 0.5) AS e, w NOT IN (0.5, NULL) AS f
FROM whole, fine;
--> a,b,c,d,e,f
--> true,false,true,true,true,
--> false,true,false,true,false,
--> ,,false,true,,
--> ,,false,,true,
--> ,,false,,false,
--> ,,true,,,

SELECT COUNT(*) AS n FROM whole JOIN fine ON w IS NOT DISTINCT FROM f WHERE w IS NULL OR w <> '2.5';
--> n
--> 2

SELECT CAST(0.123456789012345678901234567891 AS DECIMAL(38, 30)) * (n / n) = 0.123456789012345678901234567891 AS same
FROM fine WHERE n > 0;
--> same
--> true

SELECT w FROM whole JOIN fine ON w = f;
--> w
--> 2

SELECT NULLIF(9007199254740993, 0e0) AS a, NULLIF(w, 2.0) AS b FROM whole WHERE w > 0;
--> a,b
--> 9007199254740993,
--> 9007199254740993,99999999999999999999999999999999999999

SELECT 'abb' SIMILAR TO 'a%+b' AS a;
--> a
--> true
