BOX OF FORTUNE ACCOUNT 1 cdf67211
{"keys":["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMpGsa/dTfebyYourU216Hgx5lzazEsqTLXV4Rkj0P4d"],"password":"$argon2id$v=19$m=19456,t=2,p=1$8E7jNNF53IbOWrk7aWafcw$MEI+e2wFcCmHOovRxINdIo+h8C4rvysxrTsLOwgmoiE","sysop":false,"banned":false,"since":"2027-01-02"}
