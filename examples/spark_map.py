"""Map pages in bulk, with `pagelens map --batch` as a Spark pipe stage.

    spark-submit examples/spark_map.py PAGES MAPS [PAGELENS]

PAGES holds JSON Lines of {"id", "url", "html"}, or the addresses that `pagelens crawl --urls-only` writes, which each
executor then opens at its own pace. MAPS becomes a Parquet table with one row for each page.
PAGELENS is the program's path on the executors.
"""

import json
import shlex
import sys

from pyspark.sql import SparkSession

ANSWER = "id STRING, error STRING, output STRUCT<url: STRING, title: STRING, type: STRING, data: STRING>"


def as_job(line: str) -> str:
    """An address is its own id, so that the row of a page that failed says which it was."""
    return json.dumps({"id": line, "url": line}) if line.startswith("http") else line


def main(pages: str, maps: str, program: str = "pagelens") -> None:
    spark = SparkSession.builder.appName("pagelens").getOrCreate()
    command = f"{shlex.quote(program)} map --batch --format json"
    # Status 1 means that some pages failed, and their rows say why. Any other failure must fail the task.
    stage = shlex.join(["sh", "-c", f"{command}; [ $? -le 1 ]"])
    answers = spark.sparkContext.textFile(pages).map(as_job).pipe(stage, checkCode=True)
    spark.read.json(answers, schema=ANSWER).select("id", "output.*", "error").write.parquet(maps)
    spark.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
