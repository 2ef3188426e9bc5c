-- Linear Road: variable tolls on expressways of 100 one-mile segments. README.md gives the rules. Time is in seconds.
CREATE STREAM Input (
  type INT, time INT, vid INT, speed INT, xway INT, lane INT, dir INT, seg INT, pos INT,
  qid INT, first_seg INT, last_seg INT, dow INT, tod INT, day INT)
  TIMESTAMP BY time WITH (path = 'input.csv');

CREATE TABLE TollHistory (vid INT, day INT, xway INT, tolls INT) WITH (path = 'toll-history.csv');

CREATE TABLE SegmentHistory (day INT, minute INT, xway INT, dir INT, seg INT, lav INT, cars INT)
  WITH (path = 'segment-history.csv');

CREATE VIEW Reports AS SELECT time, vid, speed, xway, lane, dir, seg, pos FROM Input WHERE type = 0;

-- A car reports every 30 seconds, so a report that follows no other by 30 seconds starts a trip.
CREATE VIEW Moves AS
  SELECT time, vid, xway, lane, dir, seg, pos,
         COALESCE(time - LAG(time) OVER (PARTITION BY vid ORDER BY time) = 30, FALSE) AS under_way,
         LAG(pos) OVER (PARTITION BY vid ORDER BY time) AS last_pos,
         LAG(lane) OVER (PARTITION BY vid ORDER BY time) AS last_lane
  FROM Reports;

-- Accidents, each second. Four reports of one place are three that repeat the one before.
CREATE VIEW Repeats AS
  SELECT vid, xway, lane, dir, seg, pos FROM Moves
  WHERE under_way AND pos = last_pos AND lane = last_lane AND lane BETWEEN 1 AND 3;

CREATE VIEW Stopped AS
  SELECT xway, lane, dir, seg, pos FROM Repeats [RANGE 90 SLIDE 1] GROUP BY vid, xway, lane, dir, seg, pos HAVING COUNT(*) = 3;

CREATE VIEW Accidents AS SELECT xway, dir, seg FROM Stopped GROUP BY xway, lane, dir, seg, pos HAVING COUNT(*) >= 2;

-- The segments at most four before an accident of the last whole minute, each with the nearest.
CREATE VIEW Blocked AS
  SELECT xway, dir, CASE dir WHEN 0 THEN a.seg - miles ELSE a.seg + miles END AS approach, ARG_MIN(a.seg, miles) AS accident
  FROM Accidents [RANGE 60 SLIDE 60] AS a, UNNEST(ARRAY[0, 1, 2, 3, 4]) AS ahead (miles)
  GROUP BY xway, dir, approach;

-- Each segment's traffic by the minute, and then its speed over five minutes with its cars in the last.
CREATE VIEW CarMinutes AS
  SELECT xway, dir, seg, AVG(speed) AS speed FROM Reports [RANGE 60 SLIDE 60] GROUP BY xway, dir, seg, vid;

CREATE VIEW Minutes AS SELECT xway, dir, seg, COUNT(*) AS cars, AVG(speed) AS speed FROM CarMinutes GROUP BY xway, dir, seg;

-- ROUND keeps a mean of exactly 40 from coming out a hair below it.
CREATE VIEW Traffic AS
  SELECT xway, dir, seg, CAST(FLOOR(ROUND(AVG(speed), 9)) AS INT) AS lav,
         CASE WHEN MAX(_time) = WINDOW_END - 1 THEN ARG_MAX(cars, _time) ELSE 0 END AS cars
  FROM Minutes [RANGE 300 SLIDE 60] GROUP BY xway, dir, seg;

CREATE VIEW Crossings AS SELECT * FROM Moves WHERE NOT under_way OR seg <> last_pos / 5280;

-- A minute is reported at its last second. DELAY 1 makes it hold for just the minute after.
CREATE VIEW Quotes AS
  SELECT c.time, c.vid, c.lane, c.under_way, COALESCE(t.lav, 0) AS lav,
         CASE WHEN b.accident IS NULL AND t.lav < 40 AND t.cars > 50 THEN 2 * (t.cars - 50) * (t.cars - 50) ELSE 0 END AS toll
  FROM Crossings AS c
  LEFT JOIN Traffic DELAY 1 AS t ON t.xway = c.xway AND t.dir = c.dir AND t.seg = c.seg
  LEFT JOIN Blocked DELAY 1 AS b ON b.xway = c.xway AND b.dir = c.dir AND b.approach = c.seg;

CREATE QUERY tolls AS SELECT vid, lav, toll FROM Quotes WHERE lane <> 4;
--> _time,vid,lav,toll
--> 5,2,0,0
--> 8,3,0,0
--> 40,1,0,0
--> 70,1,10,18
--> 125,4,0,0
--> 130,1,0,0

CREATE QUERY alerts AS
  SELECT c.vid, b.accident FROM Crossings AS c
  JOIN Blocked DELAY 1 AS b ON b.xway = c.xway AND b.dir = c.dir AND b.approach = c.seg
  WHERE c.lane <> 4;
--> _time,vid,accident
--> 125,4,16

-- A car pays what it was last quoted when it drives on into the next segment.
CREATE VIEW Payments AS SELECT vid, under_way, LAG(toll) OVER (PARTITION BY vid ORDER BY time) AS paid FROM Quotes;

CREATE VIEW Accounts AS SELECT vid, SUM(paid) AS balance FROM Payments WHERE under_way AND paid > 0 GROUP BY vid;

CREATE QUERY balances AS
  SELECT qid, COALESCE(balance, 0) AS balance FROM Input LEFT JOIN Accounts USING (vid) WHERE type = 2;
--> _time,qid,balance
--> 100,1,0
--> 160,2,18

CREATE QUERY expenditures AS
  SELECT qid, COALESCE(tolls, 0) AS tolls FROM Input LEFT JOIN TollHistory USING (vid, day, xway) WHERE type = 3;
--> _time,qid,tolls
--> 160,3,64

-- What a segment usually takes and costs at some minute of the week.
CREATE VIEW Usual AS
  SELECT xway, dir, seg, day % 7 * 1440 + minute - 1 AS of_week, SUM(lav) / COUNT(*) AS lav, SUM(cars) / COUNT(*) AS cars
  FROM SegmentHistory GROUP BY xway, dir, seg, of_week;

-- Each step crosses one segment, at the minute at which the journey reaches it.
CREATE QUERY travel_times AS
  WITH RECURSIVE Journey (qid, xway, dir, seg, to_go, departure, seconds, toll) AS (
    SELECT qid, xway, CASE WHEN first_seg <= last_seg THEN 0 ELSE 1 END, first_seg, ABS(last_seg - first_seg) + 1,
           (dow - 1) * 1440 + tod - 1, 0, 0
    FROM Input WHERE type = 4
    UNION ALL
    SELECT qid, j.xway, j.dir, j.seg + 1 - 2 * j.dir, to_go - 1, departure, seconds + 3600 / lav,
           toll + CASE WHEN lav < 40 AND cars > 50 THEN 2 * (cars - 50) * (cars - 50) ELSE 0 END
    FROM Journey AS j JOIN Usual AS u
      ON u.xway = j.xway AND u.dir = j.dir AND u.seg = j.seg AND of_week = (departure + seconds / 60) % (7 * 1440)
    WHERE to_go > 0)
  SELECT qid, seconds, toll FROM Journey WHERE to_go = 0;
--> _time,qid,seconds,toll
--> 190,4,180,50
