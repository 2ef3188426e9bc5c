-- Every row begins an attempt, and all but the first fail long before their WITHIN runs out.

SET memory = '4m';

CREATE STREAM p (id BIGINT) TIMESTAMP BY POSITION WITH (connector = 'generate', dataset = 'trades', rows = 600000);

SELECT * FROM (SELECT id, id = 1 AS is_first FROM p) MATCH_RECOGNIZE (
  PARTITION BY is_first MEASURES F.id AS id PATTERN (A B+ | F G*) WITHIN 500000
  DEFINE A AS id > 1, B AS id < 0, F AS id = 1, G AS id < 0);
--> _time,is_first,id
--> 500000,true,1
