BOX OF FORTUNE ACCOUNT 1 1dd60317
{"keys":[],"password":"$argon2id$v=19$m=19456,t=2,p=1$KRykHjw+EH5jxCS89lqqjg$c4x2h9RctKi0WeS7SwcNhzHCv1qiEZJmRw+Lw8HII8U","sysop":false,"banned":false,"since":"2027-01-04","banned_until":null,"unproved":[],"unix":[]}
