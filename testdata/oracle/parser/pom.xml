<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars that Hive's parser needs. parse.sh supplies the versions. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hadvise</groupId>
  <artifactId>parser</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.hive</groupId><artifactId>hive-exec</artifactId><version>${hive}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.antlr</groupId><artifactId>antlr-runtime</artifactId><version>${antlr}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${hadoop}</version></dependency>
  </dependencies>
</project>
