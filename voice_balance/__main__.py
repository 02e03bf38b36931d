from voice_balance.cli.main import main

raise SystemExit(main())
