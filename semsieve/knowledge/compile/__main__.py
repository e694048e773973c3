"""`python -m semsieve.knowledge.compile` writes the default store into the package."""

from semsieve.knowledge.compile.store import write_default_store

if __name__ == "__main__":
    print(write_default_store())
