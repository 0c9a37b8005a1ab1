profile: hive-3.1
catalog: tables.yaml
variables: {db: shop}
exclude: [scratch/]
rules:
  select-star: off
  skewed-key: {severity: info, input: 10GiB}
overrides:
  - paths: [lake/]
    engine: tez
