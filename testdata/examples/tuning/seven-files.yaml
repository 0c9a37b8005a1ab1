version: 1
tables:
  logs:
    format: text
    files:
      - {path: /logs/0.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.1:9866, /rack/10.0.0.5:9866]}]}
      - {path: /logs/1.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.3:9866, /rack/10.0.0.1:9866]}]}
      - {path: /logs/2.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.1:9866, /rack/10.0.0.5:9866]}]}
      - {path: /logs/3.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.2:9866, /rack/10.0.0.1:9866]}]}
      - {path: /logs/4.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.4:9866, /rack/10.0.0.1:9866]}]}
      - {path: /logs/5.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.2:9866, /rack/10.0.0.1:9866]}]}
      - {path: /logs/6.gz, size: 74605, blocks: [{size: 74605, hosts: [/rack/10.0.0.2:9866, /rack/10.0.0.5:9866]}]}
