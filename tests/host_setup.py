"""Files and repositories, made outside the sandbox."""

import subprocess


def write(file, text=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def program(file, script):
    write(file, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return file


def link(place, target):
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(target)


def git(folder, *words):
    done = subprocess.run(["git", "-C", folder, *words], capture_output=True, text=True, check=True)
    return done.stdout.strip()
