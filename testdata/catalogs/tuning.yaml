version: 1
tables:
  logs:
    format: text
    size: 10GiB
    rows: 50000000
    columns:
      - id bigint
      - url string
      - agent string
      - referrer string
      - day string
  one_gzip:
    format: text
    files:
      - {path: /one_gzip/all.gz, size: 5368709120}
  one_bzip:
    format: text
    files:
      - {path: /one_bzip/all.bz2, size: 5368709120}
  small_gzip:
    format: text
    files:
      - {path: /small_gzip/all.gz, size: 200000000}
  packed_orc: {format: orc, compression: zlib, size: 5GiB, file_count: 1}
  gzips: {format: text, compression: gzip, size: 1GiB, file_count: 400}
  one_host:
    format: text
    files:
      - {path: /one_host/0, size: 805306368, blocks: [{size: 805306368, hosts: [/r/a]}]}
      - {path: /one_host/1, size: 805306368, blocks: [{size: 805306368, hosts: [/r/a]}]}
  two_hosts:
    format: text
    files:
      - {path: /two_hosts/0, size: 805306368, blocks: [{size: 805306368, hosts: [/r/a]}]}
      - {path: /two_hosts/1, size: 805306368, blocks: [{size: 805306368, hosts: [/r/b]}]}
  three_files:
    format: text
    files:
      - {path: /three_files/0, size: 268421787, blocks: [{size: 134217728, hosts: [a]}, {size: 134204059, hosts: [a]}]}
      - {path: /three_files/1, size: 352340880, blocks: [{size: 134217728, hosts: [a]}, {size: 134217728, hosts: [a]}, {size: 83905424, hosts: [a]}]}
      - {path: /three_files/2, size: 226584334, blocks: [{size: 134217728, hosts: [a]}, {size: 92366606, hosts: [a]}]}
