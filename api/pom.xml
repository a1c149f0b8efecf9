<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sagitta</groupId>
    <artifactId>sagitta-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sagitta</artifactId>
  <description>The front door: read, write and scan in one line</description>

  <dependencies>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-cdata</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-query</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sagitta</groupId>
      <artifactId>sagitta-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
