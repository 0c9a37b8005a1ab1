<configuration>
  <property><name>hive.conf.restricted.list</name><value>mapreduce.job.queuename,hive.exec.max.</value></property>
  <property><name>hive.conf.locked.list</name><value>hive.exec.parallel</value></property>
  <property><name>hive.security.authorization.enabled</name><value>true</value></property>
  <property><name>hive.security.authorization.sqlstd.confwhitelist</name><value>hive\..*|mapreduce\..*</value></property>
  <property><name>hive.security.authorization.sqlstd.confwhitelist.append</name><value>mapred\.job\.name</value></property>
  <property><name>hive.acme.turbo</name><value>false</value></property>
</configuration>
