BOX OF FORTUNE ACCOUNT 1 bac3600f
{"keys":["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC69HJRpWVsHK8Hpnqi4t9nTrr97vdkSjX1duVZpDuVA"],"password":"$argon2id$v=19$m=19456,t=2,p=1$bz56RyX/wRsGgCWUrDSmKw$15Vd98b4Glg58qTTknzhPER5oQ9B/qT9nBoDK6/wZSM","sysop":false,"banned":false,"since":"2027-01-02"}
