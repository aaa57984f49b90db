grader:
  image: python:3.13
  timeout: 15 minutes
  interruptible: true
  cache:
    key: grader
    paths: [.ci-cache]
    when: always
  script:
    - |
      # GitLab caches only inside the checkout, so a commit could put files there. Those are never used.
      committed=$(git -c safe.directory="$PWD" ls-files .ci-cache)
      stamp="$(python -I -VV) $(git -c safe.directory="$PWD" ls-tree HEAD .grader/grader | sha256sum)"
      if [ -n "$committed" ] || ! grep -qsxF "$stamp" .ci-cache/ready; then rm -rf .ci-cache; fi
      bash .grader/ci.sh "$PWD/.ci-cache" prepare
      echo "$stamp" > .ci-cache/ready
    # Once for the job's log, and once for the test report, which decides its colour.
    - bash .grader/ci.sh "$PWD/.ci-cache" check || true
    - bash .grader/ci.sh "$PWD/.ci-cache" check --format junit > report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
