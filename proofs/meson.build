proof_names = run_command('sh', '-c', 'find . -name "*.proof" | cut -c3- | sort', check: true).stdout().split()

embedded_proofs = custom_target('embedded_proofs',
  input: files(proof_names),
  output: 'embedded_proofs.cpp',
  command: [python, files('../scripts/embed_proofs.py'), meson.current_source_dir(), '@OUTPUT@', '@INPUT@'])
