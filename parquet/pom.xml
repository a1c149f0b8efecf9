<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sagitta</groupId>
    <artifactId>sagitta-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sagitta-parquet</artifactId>
  <description>Parquet files, straight to and from Arrow</description>

  <dependencies>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-compute</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-ipc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-hadoop</artifactId>
      <version>1.18.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>3.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <version>3.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
