version: 1
tables:
  shop.orders: {size: 730GiB, partitions: 365}
