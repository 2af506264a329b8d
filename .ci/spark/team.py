"""Runs cclake's team questions on Spark.

    spark-submit team.py EXPORTS team-daily
"""
import sys
from pathlib import Path

from pyspark.sql import SparkSession

QUERIES = Path(__file__).resolve().parents[2] / "queries"


def open_exports(spark, exports):
    """Defines team_requests, team_threads and team_sessions over a folder or a URL."""
    # A member called 007 is no number.
    spark.conf.set("spark.sql.sources.partitionColumnTypeInference.enabled", "false")
    for view in ("requests", "threads", "sessions"):
        files = spark.read.option("pathGlobFilter", "data.parquet").parquet(f"{exports}/{view}")
        files.createOrReplaceTempView(f"exported_{view}")
    for statement in (QUERIES / "team" / "views.sql").read_text().split(";\n"):
        if statement.strip():
            spark.sql(statement)


def ask(spark, name):
    return spark.sql((QUERIES / f"{name}.sql").read_text())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    session = SparkSession.builder.getOrCreate()
    open_exports(session, sys.argv[1])
    ask(session, sys.argv[2]).show(10_000, truncate=False)
