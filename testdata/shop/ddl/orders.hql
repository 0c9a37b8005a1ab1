CREATE TABLE shop.orders (id BIGINT, status STRING, amount DOUBLE)
PARTITIONED BY (day STRING);
