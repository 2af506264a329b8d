"""Asks cclake and a Spark cluster on loopback every team question, and fails if a row differs."""
import atexit
import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

from team import QUERIES, ask, open_exports

ZONE = "America/New_York"  # its days are not those of UTC, nor all of one length
EXECUTORS, EXECUTOR_MB = 2, 2048


def start_spark():
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_HOME=pyspark.__path__[0], SPARK_SCALA_VERSION="2.13")
    return (
        SparkSession.builder.master(f"local-cluster[{EXECUTORS}, 1, {EXECUTOR_MB}]")  # a process for each executor
        .config("spark.executor.memory", f"{EXECUTOR_MB}m")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.log.level", "ERROR")
        .config("spark.scheduler.minRegisteredResourcesRatio", "1")
        .config("spark.cores.max", EXECUTORS)
        .config("spark.sql.session.timeZone", ZONE)
        .config("spark.sql.shuffle.partitions", 4 * EXECUTORS)
        .config("spark.sql.sources.parallelPartitionDiscovery.parallelism", 4 * EXECUTORS)
        .getOrCreate()
    )


def ask_cclake(exports, name):
    """Returns the rows, and the peak memory in MB."""
    command = ["cclake", "query", name, "--exports", exports, "--tz", ZONE, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        rows, notices = process.stdout.read(), process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(notices)
    return json.loads(rows), usage.ru_maxrss // 1024


def is_same(ours, theirs):
    """Sums of floats depend on their order, so those need agree only to nine digits."""
    if isinstance(theirs, float) and ours is not None:
        return math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-9)
    return str(ours) == str(theirs)


def check(name, ours, theirs):
    if not ours or len(ours) != len(theirs):
        sys.exit(f"{name}: DuckDB gives {len(ours)} rows and Spark {len(theirs)}")
    for our, their in zip(ours, theirs):
        if list(our) != list(their) or not all(map(is_same, our.values(), their.values())):
            sys.exit(f"{name}:\nDuckDB {our}\nSpark  {their}")


def peak_mb(pid):
    """Returns the peak memory of a process and of each below it. One that has ended has none."""
    peaks = [int(kb) // 1024 for kb in re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())]
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
    return peaks + [peak for child in children.split() for peak in peak_mb(child)]


def timed(action):
    start = time.monotonic()
    return action(), time.monotonic() - start


def main(exports):
    names = sorted(path.stem for path in QUERIES.glob("team-*.sql"))
    duckdb = {name: timed(lambda: ask_cclake(exports, name)) for name in names}

    spark, start_seconds = timed(start_spark)
    atexit.register(spark.stop)
    _, list_seconds = timed(lambda: open_exports(spark, Path(exports).resolve()))
    print(f"Spark {spark.version}: {start_seconds:.1f} s to start, {list_seconds:.1f} s to list the files")
    print(f"{'question':18}{'rows':>6}{'DuckDB s':>10}{'MB':>6}{'Spark s':>9}")
    for name, ((ours, megabytes), our_seconds) in duckdb.items():
        theirs, their_seconds = timed(lambda: [row.asDict() for row in ask(spark, name).collect()])
        check(name, ours, theirs)
        print(f"{name:18}{len(ours):6}{our_seconds:10.1f}{megabytes:6}{their_seconds:9.1f}", flush=True)

    counted = sum(row["requests"] for row in duckdb["team-members"][0][0])
    exported, distinct = spark.sql("select count(*), count(distinct request_key) from exported_requests").first()
    print(f"{exported:,} exported requests count as {counted:,}")
    if not counted == distinct < exported:
        sys.exit(f"want {distinct:,} requests, and some of them exported twice")
    executors = spark.sparkContext._jsc.sc().statusStore().executorList(True)
    tasks = [executors.apply(i).completedTasks() for i in range(executors.size()) if executors.apply(i).id() != "driver"]
    print(f"Tasks by executor: {tasks}. Peak MB of the driver and the executors: {peak_mb(spark.sparkContext._gateway.proc.pid)}")
    if len(tasks) != EXECUTORS or 0 in tasks:
        sys.exit("the work was not spread over the executors")
    print("Spark and DuckDB agree.")


if __name__ == "__main__":
    main(sys.argv[1])
