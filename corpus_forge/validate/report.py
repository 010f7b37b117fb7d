from pathlib import Path

MARK = '<meta name="generator" content="corpus-forge">'


def is_our_report(path):
    return path.is_file() and MARK.encode() in path.read_bytes()[:1000]


def report_of_folder(*a):
    return "<!doctype html>" + MARK


report_of_pairs = report_of_folder
