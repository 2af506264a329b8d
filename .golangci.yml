version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    # What each package must not know.
    depguard:
      rules:
        commands:
          files: ["**/cmd/cclake/*.go", "!$test"]
          deny:
            - { pkg: github.com/apache/arrow-go, desc: Parquet belongs to etl/archive }
            - { pkg: github.com/valyala/fastjson, desc: JSON fields belong to etl/transcript }
            - { pkg: github.com/duckdb, desc: DuckDB belongs to schema/catalog }
        pipeline:
          files: ["**/etl/**", "!$test"]
          deny:
            - { pkg: github.com/duckdb, desc: the pipeline knows no DuckDB }
            - { pkg: github.com/cclake/cclake/schema, desc: the pipeline knows no DuckDB }
        bytes:
          files: ["**/etl/archive/**", "**/etl/source/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/etl/transcript, desc: these do not know what a line means }
            - { pkg: github.com/valyala/fastjson, desc: these do not know what a line means }
        lines:
          files: ["**/etl/transcript/**", "!$test"]
          deny:
            - { pkg: os, desc: a line knows no files }
            - { pkg: github.com/cclake/cclake, desc: a line knows no files and no prices }
        sql:
          files: ["**/schema/*.go", "**/schema/catalog/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/etl, desc: only the lake joins the pipeline and the catalog }
            - { pkg: github.com/spf13, desc: the catalog knows no command line }

formatters:
  enable: [gofmt]
