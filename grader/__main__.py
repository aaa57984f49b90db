import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the working folder may be a student's, and nothing in it may be imported
    from grader.cli.main import main

    sys.exit(main())
