-- West of Greenwich, a DATE's midnight in UTC would fall on the day before.

CREATE STREAM s (t TIMESTAMP, day DATE) TIMESTAMP BY t;

SELECT * FROM DIMENSIONS(s, measures => COUNT(*), buckets => '1d', refresh => 1 MINUTE, time => day,
  time_zone => 'America/New_York');
--> error: day is a DATE, which is the same day in every time zone
