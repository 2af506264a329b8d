version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: internal/duck/arrow.go, linters: [gocritic], text: dupSubExpr } # in the code that cgo writes
  settings:
    # What each folder must not know; docs/internals/developing.md has the table.
    depguard:
      rules:
        duckdb:
          files: ["!**/internal/duck/**"]
          deny:
            - { pkg: github.com/duckdb, desc: only internal/duck imports DuckDB }
        commands:
          files: ["**/cmd/cclake/*.go", "**/internal/cli/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/internal/duck, desc: a command knows no SQL; ask internal/ask }
            - { pkg: github.com/cclake/cclake/schema, desc: a command knows no SQL; ask internal/ask }
            - { pkg: github.com/cclake/cclake/etl/archive, desc: a command does not know the archive's files }
            - { pkg: github.com/apache/arrow-go, desc: Parquet belongs to etl/archive }
            - { pkg: github.com/valyala/fastjson, desc: JSON fields belong to etl/transcript }
        etl:
          files: ["**/etl/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/internal, desc: the pipeline knows no DuckDB and nothing above it }
            - { pkg: github.com/cclake/cclake/schema, desc: the pipeline knows no SQL }
            - { pkg: github.com/cclake/cclake/queries, desc: the pipeline knows no SQL }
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
        schema:
          files: ["**/schema/*.go", "!$test"]
          list-mode: strict
          allow: [embed, io/fs, slices, sync, github.com/zeebo/xxh3] # it embeds files, and has no logic
        queries:
          files: ["**/queries/*.go", "!$test"]
          deny:
            - { pkg: github.com/spf13, desc: flags belong to internal/flags }
            - { pkg: github.com/cclake/cclake/internal/duck, desc: internal/ask runs the queries }
            - { pkg: github.com/cclake/cclake/internal/catalog, desc: internal/ask runs the queries }
        notebooks:
          files: ["**/notebooks/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/internal, desc: a notebook reaches public views through its Runner alone }
            - { pkg: github.com/cclake/cclake/schema, desc: a notebook reaches public views through its Runner alone }
        ledger:
          files: ["**/internal/ledger/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake, desc: the layout knows no prices and no database }
        lake-and-ask:
          files: ["**/internal/lake/**", "**/internal/ask/**", "!$test"]
          deny:
            - { pkg: github.com/spf13, desc: front ends read flags }
            - { pkg: net/http, desc: front ends speak HTTP }
            - { pkg: github.com/cclake/cclake/internal/render, desc: front ends print }
            - { pkg: github.com/cclake/cclake/internal/notice, desc: front ends print }
        catalog:
          files: ["**/internal/catalog/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/queries, desc: the catalog knows no questions }
            - { pkg: github.com/cclake/cclake/etl, desc: only the lake joins the pipeline and the catalog }
            - { pkg: github.com/spf13, desc: the catalog knows no command line }
        duck:
          files: ["**/internal/duck/**", "!$test"]
          list-mode: strict
          allow: [$gostd, C, github.com/duckdb, github.com/apache/arrow-go, github.com/cclake/cclake/internal/table] # none of cclake's tables
        table:
          files: ["**/internal/table/**"]
          list-mode: strict
          allow: [$gostd]
        front-ends:
          files: ["**/internal/render/**", "**/internal/notice/**", "**/internal/web/**", "**/internal/mcp/**", "!$test"]
          deny:
            - { pkg: github.com/cclake/cclake/internal/duck, desc: a front end asks internal/ask }
            - { pkg: github.com/cclake/cclake/schema, desc: a front end asks internal/ask }

formatters:
  enable: [gofmt]
