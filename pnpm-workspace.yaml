packages:
  - packages/*
  - apps/*
  - scripts

updateNotifier: false

# None of these needs its install script: each ships what it runs.
ignoredBuiltDependencies:
  - "@google/genai"
  - esbuild
  - protobufjs
