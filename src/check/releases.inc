// The SHA-256 of every built-in file and claim that was ever released. scripts/record_release.py adds to it.
// Taking a release out makes its certificates fail their recheck.
