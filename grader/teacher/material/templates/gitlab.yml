grader:
  image: python:3.13
  timeout: 15 minutes
  interruptible: true
  variables:
    LABY_CACHE: $CI_PROJECT_DIR/.ci-cache/cache
  cache:
    key: grader
    paths: [.ci-cache]
    when: always
  script:
    - |
      # GitLab caches only inside the checkout, so a commit could put files there. Those are never used.
      committed=$(git -c safe.directory="$PWD" ls-files .ci-cache)
      # An install holds only for the folder, the Python and the grader that it was made from.
      engine=$(git -c safe.directory="$PWD" ls-tree HEAD .grader pyproject.toml | sha256sum)
      stamp="$PWD $(python -I -VV) $engine"
      if [ -n "$committed" ] || ! grep -qsxF "$stamp" .ci-cache/ready; then
        rm -rf .ci-cache
        installer=$(mktemp -d)
        python -I -m pip install --quiet --target "$installer" uv
        "$installer/bin/uv" venv --python python .ci-cache/venv
        "$installer/bin/uv" pip install --python .ci-cache/venv .
        .ci-cache/venv/bin/grader prepare
        echo "$stamp" > .ci-cache/ready
      fi
    # Once for the job's log, and once for the test report, which decides its colour.
    - .ci-cache/venv/bin/grader check || true
    - .ci-cache/venv/bin/grader check --format junit > report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
