-- Prices near 1e9 that move by cents correlate as the cents alone do: 3.5 / sqrt(5 * 8.75).

CREATE STREAM s (t BIGINT, d DECIMAL(12, 2), e DECIMAL(12, 2)) TIMESTAMP BY t;

CREATE QUERY q AS SELECT * FROM CORRELATE(s, window_size => 4, min_corr => 0.1);
--> _time,series1,series2,correlation
--> 4,d,e,0.5291502622

INSERT INTO s VALUES (1, 1000000000.05, 1000000000.06), (2, 1000000000.06, 1000000000.05),
  (3, 1000000000.08, 1000000000.07), (4, 1000000000.07, 1000000000.09);
