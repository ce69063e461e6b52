# A nightly fuzzing job for GitLab CI. Add it to your driver's .gitlab-ci.yml, adapt the line that builds the driver, set
# the variable CLFUZZ_REPOSITORY to the git URL of clfuzz, and create a pipeline schedule.
# To accept findings as known issues, run a pipeline with their names, separated by spaces, in the variable ACCEPT.
clfuzz:
  image: rust:1-bookworm
  timeout: 5h
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $ACCEPT
  # Two nights at once would each save a cache that lacks the other's findings.
  resource_group: clfuzz
  variables:
    ICD: build/driver.icd
    FUZZ_FLAGS: --time 2h
  cache:
    key: clfuzz
    paths: [nightly]
    # A red night must keep its findings too.
    when: always
  before_script:
    - apt-get update && apt-get install -y cmake ocl-icd-opencl-dev
    - cargo install --locked --git "$CLFUZZ_REPOSITORY" clfuzz
    # This line must leave the file that ICD names, which holds the path of the driver's library.
    - cmake -B build && cmake --build build
  # Exit status 1 of `run` and `triage` can stand for a case that is only pending, so `status` decides.
  script:
    - test -e nightly/known.toml || clfuzz accept --published --icd "$ICD" --versions '*' --known nightly/known.toml
    - for bug in $ACCEPT; do clfuzz accept "nightly/findings/$bug" --versions '*' --known nightly/known.toml; done
    - clfuzz run $FUZZ_FLAGS --icd "$ICD" --build "$CI_COMMIT_SHA" --out nightly/findings --known nightly/known.toml --junit results.xml || test $? -eq 1
    - timeout --foreground --preserve-status 1h clfuzz triage --icd "$ICD" --out nightly/findings --known nightly/known.toml || test $? -eq 1
    - clfuzz report nightly/findings --known nightly/known.toml
    - clfuzz status nightly/findings --known nightly/known.toml --junit results.xml
  artifacts:
    when: always
    paths: [nightly]
    reports:
      junit: results.xml
