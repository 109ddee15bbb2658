#!/usr/bin/env bash
# slurm.sh SHARDS [VERIFY ARGUMENT...]: runs `boltzcheck verify` as a Slurm array, waits for it, and joins
# the shards into certificate.json and report.html. It exits as a single run would.
# Start it in a folder that the nodes can see.
set -euo pipefail
shards=${1:?usage: slurm.sh SHARDS [VERIFY ARGUMENT...]}
shift

# A new folder for each run, so that a shard of an earlier one cannot stand in for a task that died.
folder=$(mktemp -d shards.XXXXXX)
cat >"$folder/task.sh" <<'END'
#!/usr/bin/env bash
#SBATCH --job-name=boltzcheck
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=01:00:00
folder=$1
shift
exec boltzcheck verify "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --jobs "$SLURM_CPUS_PER_TASK" --json "$folder/$SLURM_ARRAY_TASK_ID.json"
END

# A shard with a false claim fails, but it still has its results. `report` refuses if one is missing.
sbatch --wait --array="1-$shards" --output="$folder/%a.log" "$folder/task.sh" "$folder" "$@" || true

boltzcheck report "$folder"/*.json --json certificate.json --html report.html
