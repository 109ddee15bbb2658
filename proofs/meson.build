proof_names = [
  'common.proof', 'prelude.proof', 'steps.proof',
  'earlier/later/edge-units.proof', 'earlier/later/width-n.proof',
  'earlier/le-roux-bengio/deep.proof', 'earlier/le-roux-bengio/rbm.proof',
  'earlier/sutskever-hinton/depth.proof', 'earlier/sutskever-hinton/sharing.proof',
  'earlier/sutskever-hinton/universal.proof',
  'later/classical.proof', 'later/edge-units.proof', 'later/rbm-dimension.proof', 'later/width-n.proof',
  'library/distance.proof', 'library/functions.proof', 'library/information.proof', 'library/matrices.proof',
  'library/models.proof', 'library/shannon.proof', 'library/sums.proof',
  'le-roux-bengio/deep.proof', 'le-roux-bengio/one-more-unit.proof', 'le-roux-bengio/rbm.proof',
  'le-roux-bengio/universal.proof',
  'sutskever-hinton/depth.proof', 'sutskever-hinton/failures.proof', 'sutskever-hinton/network.proof',
  'sutskever-hinton/sharing.proof', 'sutskever-hinton/universal.proof',
]

embedded_proofs = custom_target('embedded_proofs',
  input: files(proof_names),
  depend_files: 'releases.txt',
  output: 'embedded_proofs.cpp',
  command: [python, files('../scripts/embed_proofs.py'), meson.current_source_dir(), '@OUTPUT@', '@INPUT@'])
